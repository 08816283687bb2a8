// Stands for a file of the sign-in page.
