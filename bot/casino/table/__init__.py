"""One table as a pure state machine: seats, bets and rounds. `orders.carry_out` is the way in."""
