//! Runs the command as a user would.

#![allow(dead_code, reason = "each test program uses a part")]

use std::io::Write;
use std::process::{Command, Output, Stdio};

use base64::Engine;

pub fn run(arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sigma-zero"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The command may refuse its arguments before it reads anything.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

pub fn json(arguments: &[&str], input: &[u8]) -> serde_json::Value {
    let output = run(arguments, input);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The JSON in an address, unpacked as docs/formats.md says.
pub fn held_by(address: &str) -> serde_json::Value {
    let body = address.trim().rsplit_once("v1.").unwrap().1.strip_suffix('z').unwrap();
    let bytes = base64::engine::general_purpose::URL_SAFE_NO_PAD.decode(body).unwrap();
    let payload = miniz_oxide::inflate::decompress_to_vec(&bytes[..bytes.len() - 4]).unwrap();
    serde_json::from_slice(payload.split(|&byte| byte == 0).next().unwrap()).unwrap()
}
