"""Pictures of the table, the strategy chart and the emoji, and the parts that features draw with."""
