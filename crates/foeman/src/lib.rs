//! Enemy AI for games, described in data files.
