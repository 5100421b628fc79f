"""From an LMS's submissions to its grade book and feedback. docs/grading.md describes it."""
