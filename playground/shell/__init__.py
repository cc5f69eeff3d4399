"""Navigation, the one page template, and each user's state. Lessons declare; the shell acts."""
