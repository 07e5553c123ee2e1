"""What any program needs: arguments, files, memory, progress and threads."""
