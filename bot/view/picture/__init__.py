"""Pictures of the table, the bankroll and the strategy chart. All the art is drawn here."""
