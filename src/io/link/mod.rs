//! The envelope of every link: deflated bytes with a version and a checksum, in base64. See docs/formats.md.

use base64::Engine;
use serde::{Deserialize, Serialize};

use base64::engine::general_purpose::URL_SAFE_NO_PAD;

const VERSION: u32 = 1;
/// The most that a link can make the page unpack. The largest network and circuit take under half of it.
pub const MAX_PAYLOAD: usize = 8_000_000;
/// Firefox opens no address that is much longer.
pub const MAX_ADDRESS: usize = 1_000_000;
/// The address at which `./dev serve` has the page.
pub const LOCAL_PAGE: &str = "http://127.0.0.1:8080/";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum LinkError {
    #[error("the part of the address after # is not a Sigma Zero link")]
    Foreign,
    #[error("this link has format version {0}, and this page reads version {VERSION}: reload to get the latest page")]
    Version(u32),
    #[error("this link is cut short or damaged, as its checksum does not match: ask for the whole link again")]
    Damaged,
    #[error("this link is whole, but cannot be opened: {0}")]
    Invalid(String),
}

impl LinkError {
    /// Once a prefix has shown that a link is ours, one that lacks its version was cut short.
    pub fn after_prefix(self) -> Self {
        if self == Self::Foreign { Self::Damaged } else { self }
    }
}

/// A page's address with another fragment, unless that is too long to open.
pub fn address_of(page: &str, fragment: &str) -> Option<String> {
    let page = page.split('#').next().unwrap_or_default();
    Some(format!("{page}#{fragment}")).filter(|address| address.len() <= MAX_ADDRESS)
}

/// Any bytes as a fragment, with a version and a checksum.
pub fn seal(payload: &[u8]) -> String {
    // A link with a large table in it is too long to send in any case, so it is packed quickly.
    let mut bytes = miniz_oxide::deflate::compress_to_vec(payload, if payload.len() < 100_000 { 9 } else { 1 });
    bytes.extend(crc32(&bytes).to_le_bytes());
    // Chat programs drop a final "-" or "_" from a link, taking it for punctuation.
    format!("v{VERSION}.{}z", URL_SAFE_NO_PAD.encode(bytes))
}

pub fn unseal(fragment: &str) -> Result<Vec<u8>, LinkError> {
    let (version, body) = fragment.split_once('.').unwrap_or((fragment, ""));
    match version.strip_prefix('v').and_then(|number| number.parse().ok()) {
        Some(VERSION) => {}
        Some(other) => return Err(LinkError::Version(other)),
        None => return Err(LinkError::Foreign),
    }
    // Punctuation or an escaped space from the sentence around a link often comes with it.
    let is_foreign = |letter: char| !letter.is_ascii_alphanumeric() && letter != '-' && letter != '_';
    let body = body.split(is_foreign).next().unwrap_or_default().strip_suffix('z').ok_or(LinkError::Damaged)?;
    let bytes = URL_SAFE_NO_PAD.decode(body).map_err(|_| LinkError::Damaged)?;
    let (packed, checksum) = bytes.split_last_chunk().ok_or(LinkError::Damaged)?;
    if packed.is_empty() || crc32(packed) != u32::from_le_bytes(*checksum) {
        return Err(LinkError::Damaged);
    }
    miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_PAYLOAD)
        .map_err(|_| invalid("it does not unpack to under 8 MB"))
}

/// A value's JSON, sealed, after a prefix that says what it is.
pub fn seal_json(prefix: &str, value: &impl serde::Serialize) -> String {
    prefix.to_owned() + &seal(&serde_json::to_vec(value).expect("links hold plain data"))
}

/// The value that follows such a prefix.
pub fn unseal_json<T: serde::de::DeserializeOwned>(sealed: &str) -> Result<T, LinkError> {
    serde_json::from_slice(&unseal(sealed).map_err(LinkError::after_prefix)?).map_err(invalid)
}

/// The CRC-32 of zip and PNG.
pub fn crc32(bytes: &[u8]) -> u32 {
    const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}

/// For a link that is whole, but holds what no release would write.
pub fn invalid(cause: impl ToString) -> LinkError {
    LinkError::Invalid(cause.to_string())
}
