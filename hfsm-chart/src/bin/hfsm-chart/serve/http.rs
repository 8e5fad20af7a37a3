//! The requests of the page, and the refusal of all others.

use std::io::Read;
use std::sync::{Mutex, PoisonError};

use oxhttp::model::header::{CONTENT_TYPE, HOST, ORIGIN};
use oxhttp::model::{Body, HeaderMap, Request, Response, StatusCode};

use super::session::Session;

const BODY_BYTES: usize = 4 << 20;

const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";

type Refusal = (StatusCode, String);

pub fn answer(request: &mut Request<Body>, port: u16, session: &Mutex<Session>) -> Response<Body> {
    let answer = check(request.headers(), port).and_then(|()| route(request, session));
    let (status, kind, body) = match answer {
        Ok(Some((kind, body))) => (StatusCode::OK, kind, body),
        Ok(None) => (StatusCode::NO_CONTENT, TEXT, String::new()),
        Err((status, reason)) => (status, TEXT, reason),
    };
    Response::builder()
        .status(status)
        .header(CONTENT_TYPE, kind)
        .header("cache-control", "no-store")
        .header("x-content-type-options", "nosniff")
        .header("x-frame-options", "DENY")
        .body(body.into())
        .expect("the headers are valid")
}

/// Any page in the user's browser can send a request here, also under a name of its own that it has
/// pointed at this address.
fn check(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    let refuse = |reason: &str| Err((StatusCode::FORBIDDEN, reason.to_owned()));
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, asked_port) = host.split_once(':').unwrap_or((host, "80"));
    if !["127.0.0.1", "localhost"].contains(&name) || asked_port != port.to_string() {
        return refuse("the host has to be 127.0.0.1 or localhost, with this server's port");
    }
    let is_own = headers.get_all(ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
        && headers
            .get_all("sec-fetch-site")
            .iter()
            .all(|site| site == "same-origin" || site == "none");
    if is_own { Ok(()) } else { refuse("requests from other origins are refused") }
}

/// The type and the text of the answer, if it has any.
fn route(
    request: &mut Request<Body>,
    session: &Mutex<Session>,
) -> Result<Option<(&'static str, String)>, Refusal> {
    let body = if request.method() == "POST" { read_json(request)? } else { String::new() };
    let mut session = session.lock().unwrap_or_else(PoisonError::into_inner);
    session.follow_file();
    match (request.method().as_str(), request.uri().path()) {
        ("GET", "/") => return Ok(Some((HTML, session.page()))),
        ("GET", "/news") => {
            let seen = request.uri().query().and_then(|it| it.strip_prefix("seen=")?.parse().ok());
            return Ok(session.news(seen).map(|news| (JSON, news)));
        }
        ("POST", "/input") => session.play(&body).map_err(|why| (StatusCode::BAD_REQUEST, why))?,
        ("POST", "/restart") => session.restart(),
        _ => return Err((StatusCode::NOT_FOUND, "there is no such page".to_owned())),
    }
    Ok(None)
}

fn read_json(request: &mut Request<Body>) -> Result<String, Refusal> {
    // A form on another site cannot send this type.
    if request.headers().get(CONTENT_TYPE).is_none_or(|kind| kind != JSON) {
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, format!("the type has to be {JSON}")));
    }
    let mut body = Vec::new();
    let read = request.body_mut().take(BODY_BYTES as u64 + 1).read_to_end(&mut body);
    if read.map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))? > BODY_BYTES {
        let reason = format!("the input is longer than {} MiB", BODY_BYTES >> 20);
        return Err((StatusCode::PAYLOAD_TOO_LARGE, reason));
    }
    String::from_utf8(body).map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
}
