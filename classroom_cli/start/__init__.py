"""`classroom start`: a copy of the course for one user, open in JupyterLab."""
