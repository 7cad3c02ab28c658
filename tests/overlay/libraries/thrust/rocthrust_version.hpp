// Tells the overlay that this Thrust is rocThrust.
