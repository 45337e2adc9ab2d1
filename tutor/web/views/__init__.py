"""One thin blueprint, named `bp`, to a module. Each is found and registered by itself."""
