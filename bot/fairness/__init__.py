"""The verifiable deal: commitment, draw, receipts and their checks. Pure."""
