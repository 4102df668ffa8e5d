//! A visitor's public key, which is who they are.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const CERTIFICATE: &str = "-cert-v01@openssh.com";

/// Who has connected, as sshd tells it.
#[derive(Clone, Debug)]
pub struct Visitor {
    pub address: String,
    /// The kind of their public key, a space and the key.
    pub key: String,
}

impl Visitor {
    pub fn new(address: String, key: &str) -> Self {
        Self { address, key: bare_key(key) }
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        self.key == bare_key(key)
    }
}

/// A key without any comment after it. A certificate gives the key that it certifies, since that
/// stays the same when the certificate is renewed.
pub(super) fn bare_key(text: &str) -> String {
    let mut words = text.split_whitespace();
    let (Some(kind), Some(encoded)) = (words.next(), words.next()) else { return text.into() };
    certified_key(kind, encoded).unwrap_or_else(|| format!("{kind} {encoded}"))
}

/// A certificate is its kind, a nonce and then the key's fields, each with its length before it.
/// See PROTOCOL.certkeys in OpenSSH.
fn certified_key(kind: &str, encoded: &str) -> Option<String> {
    let (kind, field_count) = match kind.strip_suffix(CERTIFICATE)? {
        "ssh-ed25519" => ("ssh-ed25519", 1),
        "ssh-rsa" => ("ssh-rsa", 2),
        "ssh-dss" => ("ssh-dss", 4),
        "sk-ssh-ed25519" => ("sk-ssh-ed25519@openssh.com", 2),
        "sk-ecdsa-sha2-nistp256" => ("sk-ecdsa-sha2-nistp256@openssh.com", 3),
        curve if curve.starts_with("ecdsa-sha2-") => (curve, 2),
        _ => return None,
    };
    let certificate = STANDARD.decode(encoded).ok()?;
    let mut rest = certificate.as_slice();
    let _kind = take_field(&mut rest)?;
    let _nonce = take_field(&mut rest)?;
    let mut key = [&(kind.len() as u32).to_be_bytes(), kind.as_bytes()].concat();
    for _ in 0..field_count {
        key.extend(take_field(&mut rest)?);
    }
    Some(format!("{kind} {}", STANDARD.encode(key)))
}

/// Takes one field, with its length, off the front.
fn take_field<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_be_bytes(*bytes.first_chunk()?) as usize;
    bytes.split_off(..length.checked_add(size_of::<u32>())?)
}
