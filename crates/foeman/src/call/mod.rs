//! The game's calls as values.

mod argument;
pub(crate) mod list;

use serde::{Deserialize, Serialize};

use self::list::*;

pub(crate) use self::argument::{Argument, Handles};

/// The type as which an argument is stored.
macro_rules! stored {
    ($given:ty) => {
        $given
    };
    ($given:ty, $stored:ty) => {
        $stored
    };
}

macro_rules! declare {
    ($($(#[doc = $doc:literal])* $call:ident: fn $method:ident($($name:ident: $given:ty $(as $stored:ty $(= $converted:expr)?)?),*) $(-> $result:ty)?;)*) => {
        /// One call that changes a world, with its arguments.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub(crate) enum Call {
            $($call($(stored!($given $(, $stored)?)),*),)*
        }
    };
}

with_calls!(declare);

impl Call {
    /// Whether it answers a request of the world's, which a run that has gone another way may not have made.
    pub(crate) fn is_answer(&self) -> bool {
        matches!(
            self,
            Self::FinishLink(_)
                | Self::KeepRays()
                | Self::AnswerSight(..)
                | Self::FinishBehavior(..)
                | Self::AnswerSpawn(..)
        )
    }
}
