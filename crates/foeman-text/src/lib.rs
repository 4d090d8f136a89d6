//! Reads designers' text files and words their errors, for foeman.
