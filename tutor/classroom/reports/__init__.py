"""What a teacher is told about a class: its marks, its skills and what to teach next."""
