//! Hands a file to the user.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

pub fn download(name: &str, media_type: &str, text: &str) -> Result<(), JsValue> {
    download_from(name, address_of(media_type, text)?)
}

/// Takes over a `blob:` address, and frees it in time.
pub fn download_from(name: &str, address: String) -> Result<(), JsValue> {
    let link = document().create_element("a")?;
    link.set_attribute("href", &address)?;
    link.set_attribute("download", name)?;
    link.unchecked_into::<HtmlElement>().click();
    // Some browsers read the blob only once the user has chosen a folder.
    set_timeout(move || drop(Url::revoke_object_url(&address)), Duration::from_secs(60));
    Ok(())
}

/// A `blob:` address that serves some text, or a typed array.
pub fn address_of(media_type: &str, content: impl Into<JsValue>) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Url::create_object_url_with_blob(&Blob::new_with_str_sequence_and_options(
        &js_sys::Array::of1(&content.into()),
        &options,
    )?)
}
