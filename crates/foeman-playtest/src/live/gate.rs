//! Who may talk to the server.
//!
//! Listening on loopback keeps other machines out, but not the other pages in the user's browser.
//! Those are told apart by the headers that a browser sets and a page cannot.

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
        // Browsers leave the origin out only of a plain GET, which changes nothing here.
        None => request.method == "GET",
    };
    if is_welcome { Ok(()) } else { Err(refusal()) }
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, named_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && named_port.parse() == Ok(port)
}
