//! The methods of [`World`] that the list of calls describes, each of which is recorded.

use std::any::Any;

use foeman_base::AgentId;
use foeman_text::Result;

use super::World;
use crate::call::Handles;
use crate::call::list::*;
use crate::call::{Argument, Call};
use crate::error::Accepted;

/// What the recorder needs to know of a call's return value.
trait CallResult {
    fn is_accepted(&self) -> bool {
        true
    }

    /// The agent that the call added. A replay that has diverged may give it another handle.
    fn newcomer(&self) -> Option<AgentId> {
        None
    }
}

impl CallResult for () {}

impl<T: Any> CallResult for Accepted<T> {
    fn is_accepted(&self) -> bool {
        self.is_ok()
    }

    fn newcomer(&self) -> Option<AgentId> {
        (self.as_ref().ok()? as &dyn Any).downcast_ref().copied()
    }
}

/// An argument that is stored as another type is borrowed from that, and any other is copied.
macro_rules! argument {
    (store $name:ident) => {
        $name
    };
    (store $name:ident $stored:ty) => {
        $name.to_owned().into()
    };
    (lend $name:ident) => {
        $name
    };
    (lend $name:ident $stored:ty) => {
        &$name
    };
}

macro_rules! methods {
    ($($(#[$doc:meta])* $call:ident: fn $method:ident($($name:ident: $given:ty $(as $stored:ty $(= $converted:expr)?)?),*) $(-> $result:ty)?;)*) => {
        impl World {
            $($(#[$doc])*
            pub fn $method(&mut self, $($name: $given),*) $(-> $result)? {
                $($($(let $name: $stored = $converted;)?)?)*
                let call = self.begin_input().then(|| Call::$call($(argument!(store $name $($stored)?)),*));
                let first_event = self.sim.events.len();
                let result = self.sim.0.$method($($name),*);
                self.sim.0.react_since(first_event);
                self.end_call(call.filter(|_| result.is_accepted()), result.newcomer());
                result
            })*

            /// Replays a recorded call, and returns the agent that it added. A run that has
            /// diverged may refuse the call, which is not an error.
            pub(crate) fn replay(&mut self, call: &Call, handles: &Handles) -> Result<Option<AgentId>> {
                match call {
                    $(Call::$call($($name),*) => {
                        $(let $name = $name.replayed(handles, &self.sim.scene.cast)?;)*
                        Ok(self.$method($(argument!(lend $name $($stored)?)),*).newcomer())
                    })*
                }
            }
        }
    };
}

with_calls!(methods);
