"""Build time only: read a course, render its pages, and write or serve them."""
