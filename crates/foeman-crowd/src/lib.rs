//! Crowd movement that does not jam, twitch or walk into walls.
