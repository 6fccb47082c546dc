//! A server's certificate, and the invitation that vouches for it.

use std::fmt;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;

use quinn_proto::crypto::rustls::QuicClientConfig;
use quinn_proto::{ClientConfig, ServerConfig};
use ring::digest::{SHA256, digest};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, SignatureScheme, crypto};

pub const SERVER_NAME: &str = "skidpad";

#[derive(Clone, Debug)]
pub struct Invitation {
    pub address: SocketAddr,
    /// The SHA-256 of the certificate, in hex. Only loopback may do without.
    pub fingerprint: Option<String>,
}

fn fingerprint(bytes: &[u8]) -> String {
    digest(&SHA256, bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Compares hashes, so that the time it takes says nothing of the secret.
pub fn is_same_secret(a: &str, b: &str) -> bool {
    fingerprint(a.as_bytes()) == fingerprint(b.as_bytes())
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.address, self.fingerprint.as_ref().map(|hex| format!("/{hex}")).unwrap_or_default())
    }
}

impl std::str::FromStr for Invitation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_start_matches("invitation:").trim();
        let (host, fingerprint) =
            text.split_once('/').map_or((text, None), |(host, hex)| (host, Some(hex.to_lowercase())));
        if fingerprint
            .as_ref()
            .is_some_and(|hex| hex.len() != 64 || !hex.bytes().all(|digit| digit.is_ascii_hexdigit()))
        {
            return Err("the fingerprint after / must be 64 hex digits; copy the whole invitation".into());
        }
        let found = host
            .to_socket_addrs()
            .map_err(|why| format!("expected HOST:PORT/FINGERPRINT, as the server prints it ({why})"))?;
        let mut address = found.min_by_key(SocketAddr::is_ipv6).ok_or("its host has no address")?;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() {
                std::net::Ipv4Addr::LOCALHOST.into()
            } else {
                std::net::Ipv6Addr::LOCALHOST.into()
            });
        }
        match fingerprint {
            None if !address.ip().is_loopback() => {
                Err("a bare address works only for this machine; give the server's whole invitation".into())
            }
            fingerprint => Ok(Self { address, fingerprint }),
        }
    }
}

/// A server's certificate and its secret key, both as DER. An invitation holds for as long as its server keeps them.
#[derive(Clone)]
pub struct Identity {
    pub certificate: Vec<u8>,
    pub key: Vec<u8>,
}

impl Identity {
    pub fn generate() -> Result<Self, Box<dyn std::error::Error>> {
        let made = rcgen::generate_simple_self_signed([SERVER_NAME.to_owned()])?;
        Ok(Self { certificate: made.cert.der().to_vec(), key: made.signing_key.serialize_der() })
    }

    pub fn fingerprint(&self) -> String {
        fingerprint(&self.certificate)
    }

    /// An error if the key is not the certificate's.
    pub fn check(&self) -> Result<(), Box<dyn std::error::Error>> {
        self.server_config().map(drop)
    }

    pub(crate) fn server_config(&self) -> Result<ServerConfig, Box<dyn std::error::Error>> {
        let key = PrivatePkcs8KeyDer::from(self.key.clone());
        Ok(ServerConfig::with_single_cert(vec![self.certificate.clone().into()], key.into())?)
    }
}

pub fn client_config(invitation: &Invitation) -> Result<ClientConfig, Box<dyn std::error::Error>> {
    if invitation.fingerprint.is_none() && !invitation.address.ip().is_loopback() {
        return Err("the invitation has no fingerprint".into());
    }
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is far lighter to build than aws-lc")]
    let provider = Arc::new(crypto::ring::default_provider());
    let pin =
        Pin { fingerprint: invitation.fingerprint.clone(), algorithms: provider.signature_verification_algorithms };
    let tls =
        rustls::ClientConfig::builder_with_provider(provider).with_protocol_versions(&[&rustls::version::TLS13])?;
    let tls = tls.dangerous().with_custom_certificate_verifier(Arc::new(pin)).with_no_client_auth();
    Ok(ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?)))
}

/// Trusts the one certificate that the invitation names.
#[derive(Debug)]
struct Pin {
    fingerprint: Option<String>,
    algorithms: crypto::WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        match &self.fingerprint {
            Some(expected) if *expected != fingerprint(certificate) => Err(rustls::Error::General(
                "its fingerprint is not the invitation's; ask its host for a new invitation".into(),
            )),
            _ => Ok(ServerCertVerified::assertion()),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
