//! Tells the encoding of a whole file, which an older editor or Excel may not have saved as UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Returns `None` for UTF-8, and for a file whose byte order mark names its encoding.
pub fn legacy_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
        return None;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    Some(detector.guess(None, Utf8Detection::Deny))
}

pub struct Decoded {
    pub text: String,
    pub legacy: Option<&'static Encoding>,
    /// If this is set, some bytes were no characters, and were replaced.
    pub is_damaged: bool,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let legacy = legacy_encoding(bytes);
    let (text, _, is_damaged) = legacy.unwrap_or(UTF_8).decode(bytes);
    Decoded { text: text.into_owned(), legacy, is_damaged }
}
