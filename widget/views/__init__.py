"""A comparison as markup, text and files."""
