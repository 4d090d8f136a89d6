//! The server of `foeman play`, as its page and as strangers find it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;
use std::{fs, thread};

use foeman_playtest::LiveGame;
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const SCENARIO: &str = "
level.floors = [[[0, 0], [10, 0], [10, 10], [0, 10]]]
players = [{ name = 'hero', at = [5, 5] }]
";

pub(crate) struct Server {
    address: SocketAddr,
    pub(crate) key: String,
    pub(crate) folder: TempDir,
}

impl Server {
    pub(crate) fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.toml"), SCENARIO).unwrap();
        let game = LiveGame::open(folder.path().join("game.toml"), None, 0).unwrap();
        let url = game.url();
        let (address, key) = url["http://".len()..].split_once("/#key=").unwrap();
        let (address, key) = (address.parse().unwrap(), key.to_owned());
        thread::spawn(|| game.serve(|_| {}));
        Self { address, key, folder }
    }

    /// The status and the body of the answer to these bytes.
    fn ask(&self, request: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub(crate) fn post(&self, path: &str, body: &str) -> (u16, String) {
        self.post_with(&self.key, path, body)
    }

    pub(crate) fn post_with(&self, key: &str, path: &str, body: &str) -> (u16, String) {
        let (host, length) = (self.address, body.len());
        self.ask(&format!(
            "POST {path} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nFoeman-Key: {key}\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }

    pub(crate) fn join(&self) -> Value {
        serde_json::from_str::<Value>(&self.post("/join", "{}").1).unwrap()["game"].clone()
    }

    pub(crate) fn step(&self, game: &Value, ticks: u32) -> (u16, String) {
        let step =
            json!({ "game": game, "ticks": ticks, "walk": [0, 0], "aim": null, "fire": false });
        self.post("/step", &step.to_string())
    }

    /// Waits for news of an edited file.
    pub(crate) fn notice(&self, game: &Value) -> String {
        let heard = (0..500).find_map(|_| {
            thread::sleep(Duration::from_millis(20));
            let answer: Value = serde_json::from_str(&self.step(game, 0).1).unwrap();
            Some(answer["notice"]["text"].as_str()?.to_owned())
        });
        heard.expect("the edit should be noticed")
    }

    pub(crate) fn save(&self, name: &str, text: &str) {
        let file = self.folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
}

fn last_tick((_, answer): (u16, String)) -> Value {
    serde_json::from_str::<Value>(&answer).unwrap()["run"]["lastTick"].clone()
}

#[test]
fn it_listens_on_loopback_and_answers_to_its_own_names_alone() {
    let server = Server::start();
    assert!(server.address.ip().is_loopback());
    let port = server.address.port();
    let status = |host: &str| server.ask(&format!("GET / HTTP/1.1\r\nHost: {host}\r\n\r\n")).0;
    assert_eq!(status(&format!("127.0.0.1:{port}")), 200);
    assert_eq!(status(&format!("LocalHost:{port}")), 200);
    for host in
        [format!("game.invalid:{port}"), format!("localhost.invalid:{port}"), "localhost".into()]
    {
        assert_eq!(status(&host), 403, "{host}");
    }
    assert_eq!(server.ask("GET / HTTP/1.0\r\n\r\n").0, 403);
}

#[test]
fn a_page_from_another_origin_can_neither_read_nor_restart_the_game() {
    let server = Server::start();
    let (game, host) = (server.join(), server.address);
    let origins = ["http://game.invalid", "null", "http://127.0.0.1", &format!("https://{host}")];
    for line in ["POST /join", "POST /step", "GET /", "OPTIONS /join"] {
        for origin in origins {
            let request = format!("{line} HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}\r\n\r\n");
            assert_eq!(server.ask(&request).0, 403, "{line} from {origin}");
        }
    }
    assert_eq!(server.ask(&format!("POST /join HTTP/1.1\r\nHost: {host}\r\n\r\n")).0, 403);
    assert_eq!(server.ask(&format!("GET /join HTTP/1.1\r\nHost: {host}\r\n\r\n")).0, 404);
    assert_eq!(last_tick(server.step(&game, 3)), 3);
}

#[test]
fn bad_requests_are_refused_and_the_game_goes_on() {
    let server = Server::start();
    let (game, host) = (server.join(), server.address);
    let _silent = TcpStream::connect(host).unwrap();
    assert_eq!(server.ask("\0\0 nonsense\r\n\r\n").0, 400);
    assert_eq!(server.ask(&format!("GET /{}", "a".repeat(64 * 1024 - 5))).0, 431);
    assert_eq!(server.ask("POST /step HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n").0, 413);
    assert_eq!(server.ask(&format!("GET /game.toml HTTP/1.1\r\nHost: {host}\r\n\r\n")).0, 404);
    assert_eq!(server.post("/step", "{\"ticks\": -1}").0, 400);
    assert_eq!(server.step(&game, 1_000_000).0, 400);
    assert_eq!(last_tick(server.step(&game, 1)), 1);
}

#[test]
fn the_game_goes_on_past_the_scenarios_seconds_and_sends_the_level_once() {
    let server = Server::start();
    let game = server.join();
    (0..8).for_each(|_| assert!(server.step(&game, 240).1.contains(r#""maps":[]"#)));
    assert_eq!(last_tick(server.step(&game, 0)), 1920);
}

#[test]
fn a_second_page_starts_afresh_and_the_first_is_told() {
    let server = Server::start();
    let first = server.join();
    server.step(&first, 10);
    let second = server.join();
    assert_eq!(server.step(&first, 1).0, 409);
    assert_eq!(last_tick(server.step(&second, 1)), 1);
}

#[test]
fn a_scenario_broken_before_a_restart_is_reported_and_can_be_mended() {
    let server = Server::start();
    let file = server.folder.path().join("game.toml");
    fs::write(&file, "secnods = 3").unwrap();
    let (status, message) = server.post("/join", "{}");
    assert_eq!(status, 422);
    assert!(message.contains("game.toml:1") && message.contains("`seconds`"), "{message}");
    fs::write(&file, SCENARIO).unwrap();
    assert_eq!(last_tick(server.step(&server.join(), 2)), 2);
}

#[test]
fn an_unknown_player_or_a_taken_port_is_refused_at_once() {
    let server = Server::start();
    let file = server.folder.path().join("game.toml");
    let unknown = LiveGame::open(&file, Some("heor"), 0).unwrap_err().to_string();
    assert!(unknown.contains("`heor`") && unknown.contains("`hero`"), "{unknown}");
    let taken = LiveGame::open(&file, None, server.address.port()).unwrap_err().to_string();
    assert!(taken.contains("cannot listen"), "{taken}");
}

#[test]
fn an_edited_director_file_is_taken_up_once_its_personality_is_there() {
    let server = Server::start();
    let save = |name, text: &str| server.save(name, text);
    save("cast/orc.toml", "");
    save("hall.toml", "");
    save("game.toml", &format!("director = 'hall.toml'{SCENARIO}"));
    let game = server.join();
    let notice = || server.notice(&game);

    save("hall.toml", "spawn_points = [[0.5, 0.5]]\nwaves = [{ spawn.troll = 1 }]");
    let refusal = notice();
    assert!(refusal.contains("hall.toml:2") && refusal.contains("troll"), "{refusal}");
    assert!(!server.step(&game, 120).1.contains("troll"));
    save("cast/troll.toml", "");
    assert_eq!(notice(), "The edited files are in play.");
    assert!(server.step(&game, 240).1.contains(r#""kind":"troll""#));
}

#[test]
fn head_has_the_headers_of_get_and_no_body() {
    let server = Server::start();
    let host = server.address;
    let page = server.ask(&format!("GET / HTTP/1.1\r\nHost: {host}\r\n\r\n")).1;
    // The answer to the second request follows the head of the first at once.
    let (status, rest) = server.ask(&format!("HEAD / HTTP/1.1\r\nHost: {host}\r\n\r\n").repeat(2));
    assert_eq!(status, 200);
    assert!(rest.starts_with("HTTP/1.1 200") && rest.ends_with("\r\n\r\n"), "{rest}");
    assert!(rest.contains(&format!("Content-Length: {}\r\n", page.len())));
    assert_eq!(server.ask(&format!("HEAD /x HTTP/1.1\r\nHost: {host}\r\n\r\n")), (404, "".into()));
}

#[test]
fn a_connection_is_closed_after_the_request_that_asks_for_it() {
    let server = Server::start();
    let host = server.address;
    let cases = [
        ("1.1", "Connection: close\r\n", true),
        ("1.1", "Connection: TE, Close\r\n", true),
        ("1.0", "", true),
        ("1.0", "Connection: keep-alive\r\n", false),
        ("1.1", "", false),
    ];
    for (version, header, closes) in cases {
        let first = format!("HEAD / HTTP/{version}\r\nHost: {host}\r\n{header}\r\n");
        let last = format!("HEAD / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
        let mut stream = TcpStream::connect(host).unwrap();
        // Shorter than the time after which the server closes an idle connection anyway.
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        stream
            .write_all([first.as_str(), if closes { "" } else { &last }].concat().as_bytes())
            .unwrap();
        let mut answers = String::new();
        stream.read_to_string(&mut answers).unwrap();
        assert_eq!(answers.matches("Connection: close").count(), 1, "{first}");
        assert_eq!(answers.contains("Connection: keep-alive"), !closes, "{first}");
    }
}

#[test]
fn an_edited_scenario_is_reported_and_a_broken_one_does_not_end_the_game() {
    let server = Server::start();
    let game = server.join();
    let check = || server.post("/check", &json!({ "game": game }).to_string());
    server.save("game.toml", &format!("seed = 2{SCENARIO}"));
    assert_eq!(server.notice(&game), "game.toml has changed. Restart plays the new version.");
    assert_eq!(check().0, 200);

    server.save("game.toml", "secnods = 3");
    assert!(server.notice(&game).contains("game.toml:1"));
    assert_eq!(check().0, 422);
    assert_eq!(last_tick(server.step(&game, 2)), 2);
}
