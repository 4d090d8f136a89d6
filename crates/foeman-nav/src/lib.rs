//! Navigation meshes, any-angle paths and rays for bodies of any size.
