//! A short rule as a link, which holds nothing of the columns that the rule does not read.

use serde_json::{Value, json};

use super::link::{LinkError, invalid, seal, unseal};
use super::migrate;
use crate::classifier::Statement;

/// Starts the fragment.
pub const PREFIX: &str = "files.rule.";
const VERSION: u64 = 2;

pub fn write(rule: &Statement) -> String {
    let mut written = json!(rule.narrowed());
    written["version"] = VERSION.into();
    format!("{PREFIX}{}", seal(written.to_string().as_bytes()))
}

/// From the part of a fragment after [`PREFIX`].
pub fn read(sealed: &str) -> Result<Statement, LinkError> {
    let malformed = || invalid("its rule is malformed");
    let written: Value = serde_json::from_slice(&unseal(sealed)?).map_err(|_| malformed())?;
    let newest = match written["version"].as_u64() {
        None => migrate::rule(written).ok_or_else(malformed)?,
        Some(VERSION) => written,
        Some(later) => return Err(LinkError::Version(later.try_into().unwrap_or(u32::MAX))),
    };
    let rule: Statement = serde_json::from_value(newest).map_err(|_| malformed())?;
    if rule.is_rule() && rule.is_sound() { Ok(rule) } else { Err(invalid("its rule does not fit its columns")) }
}
