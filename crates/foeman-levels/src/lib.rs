//! Reads level files into geometry for foeman.
