"""Writing a course's pages, and serving them."""
