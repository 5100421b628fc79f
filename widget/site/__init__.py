"""Build time only: fetch and trim the runtime, render the pages, serve them."""
