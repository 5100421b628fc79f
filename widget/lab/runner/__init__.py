"""What runs beside a student's code, in a Python of its own: in the page, or when grading."""
