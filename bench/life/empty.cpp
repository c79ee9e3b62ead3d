// Does nothing, but is linked to the libraries that gladder is: the floor for start-up time.

int main() {}
