//! Who may talk to the server.
//!
//! Listening on loopback keeps other machines out, but not the other pages in the user's browser.
//! Those are told apart by the headers that a browser sets and a page cannot. Other programs on
//! this machine can set any header, so changing the cast takes a key that only the user is given.

use super::http::{Request, Response};

/// Refuses all but the server's own page, and the user opening it.
pub(super) fn admit(request: &Request, port: u16) -> Result<(), Response> {
    let refusal = || Response::refusal(403, "foeman play answers only its own page.");
    // A foreign name that has been made to resolve to this machine still shows here.
    let host = request.header("host").filter(|host| is_ours(host, port)).ok_or_else(refusal)?;
    let is_welcome = match request.header("origin") {
        Some(origin) => {
            origin.strip_prefix("http://").is_some_and(|o| o.eq_ignore_ascii_case(host))
        }
        // Browsers leave the origin out only of a plain GET or HEAD, which changes nothing here.
        None => matches!(request.method.as_str(), "GET" | "HEAD"),
    };
    if is_welcome { Ok(()) } else { Err(refusal()) }
}

/// The secret in the address that the command prints.
#[derive(Clone, Debug)]
pub(super) struct Key(String);

impl Key {
    pub(super) fn random() -> Result<Self, getrandom::Error> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    /// Refuses all but a page that was opened by that address.
    pub(super) fn admit(&self, request: &Request) -> Result<(), Response> {
        let given = request.header("foeman-key").unwrap_or_default();
        // Every byte is compared, so that the time taken tells nothing of the key.
        let differences = given.bytes().zip(self.0.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        if differences == 0 && given.len() == self.0.len() {
            return Ok(());
        }
        let why =
            "This page cannot change the cast. Open the whole address that foeman play printed.";
        Err(Response::refusal(403, why))
    }
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, named_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && named_port.parse() == Ok(port)
}
