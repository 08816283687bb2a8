// Stands for a file that needs sign-in.
