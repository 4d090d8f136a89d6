//! Text as people save it, and the errors that they get.

mod declarations;
mod files;
mod values;
