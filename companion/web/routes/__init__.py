"""The page's routes, one module a topic. Each has `router(device)`."""
