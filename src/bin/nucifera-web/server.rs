//! Serving a folder to a browser on this machine.

use crate::Result;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Component, Path, PathBuf};

/// Saved games belong to a port, so the same one is tried first each time.
const USUAL_PORT: u16 = 8000;
const LONGEST_REQUEST: u64 = 64 << 10;

/// Prints the address, and serves until the process is ended.
pub fn serve(folder: &Path, port: Option<u16>) -> Result<()> {
    if !folder.is_dir() {
        return Err(format!("{} is not a folder", folder.display()).into());
    }
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    let listener = listener.map_err(|cause| format!("cannot listen on that port: {cause}"))?;
    println!("http://{}/", listener.local_addr()?);
    for stream in listener.incoming().flatten() {
        let folder = folder.to_owned();
        // A failure means that the browser has gone.
        std::thread::spawn(move || answer(&stream, &folder));
    }
    Ok(())
}

fn answer(mut stream: &TcpStream, folder: &Path) -> io::Result<()> {
    let lines = BufReader::new(stream.take(LONGEST_REQUEST)).lines().map_while(io::Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = request.first().and_then(|line| requested_file(line)).map(|path| folder.join(path));
    let (status, kind, body) = match path.and_then(|path| Some((std::fs::read(&path).ok()?, path)))
    {
        Some((body, path)) => ("200 OK", media_type(&path), body),
        None => ("404 Not Found", "text/plain", b"no such file".to_vec()),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
         Cache-Control: no-cache\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes()).and_then(|()| stream.write_all(&body))
}

/// `None` for anything but a `GET` of something inside the folder.
fn requested_file(line: &str) -> Option<PathBuf> {
    let name = percent_decoded(line.strip_prefix("GET /")?.split([' ', '?']).next()?)?;
    let is_folder = name.is_empty() || name.ends_with('/');
    let path = PathBuf::from(name + if is_folder { "index.html" } else { "" });
    path.components().all(|part| matches!(part, Component::Normal(_))).then_some(path)
}

fn percent_decoded(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
