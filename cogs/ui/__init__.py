"""What the cogs share: the router, middleware, replies, buttons and pages."""
