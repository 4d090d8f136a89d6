//! The C API of foeman. `include/foeman.h` and the C# binding are generated from these files by
//! `integrations/generate`, which goes by the shapes that [`abi`] describes.
#![allow(
    unsafe_code,
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "every function has the one contract: a pointer is null, or is what the header says"
)]

pub mod abi;
pub mod cast;
pub mod ids;
pub mod level;
pub mod recording;
pub mod vectors;
pub mod world;
