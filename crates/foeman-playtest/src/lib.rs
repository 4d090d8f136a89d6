//! Scenario files and a sandbox game for trying foeman encounters.
