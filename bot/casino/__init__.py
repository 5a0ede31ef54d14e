"""The use cases: tables, their loops and publishers, and the bank. No Discord."""
