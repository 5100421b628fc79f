"""Reading course.toml and the lessons' Markdown into a course."""
