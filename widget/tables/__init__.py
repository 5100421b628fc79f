"""Tables of data, and the one reader that the page, the command line and Python share."""
