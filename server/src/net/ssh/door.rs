//! SSH's own questions. Anyone may come as far as the greeting, and a registered key also logs its owner in.
//!
//! What is not answered here is refused, as forwarding is.

use russh::keys::PublicKey;
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Error, MethodKind, Pty};
use tokio::sync::oneshot;

use super::keys;
use crate::host::Handle;
use crate::net::connection::Claim;

pub(super) const METHODS: [MethodKind; 2] = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];

pub(super) struct Door {
    host: Handle,
    claim: Claim,
    /// A connection has one session, so this is taken by the first.
    opening: Option<oneshot::Sender<(Channel<Msg>, Claim)>>,
}

fn verdict(is_accepted: bool) -> Result<Auth, Error> {
    let refusal = Auth::Reject { proceed_with_methods: Some(METHODS[..].into()), partial_success: false };
    Ok(if is_accepted { Auth::Accept } else { refusal })
}

impl Door {
    pub fn new(host: Handle, opening: oneshot::Sender<(Channel<Msg>, Claim)>) -> Door {
        Door { host, claim: Claim::Nobody, opening: Some(opening) }
    }

    async fn keys_of(&mut self, user: &str) -> Vec<String> {
        let name = user.to_owned();
        self.host.call(move |host| host.ssh_keys(&name)).await.unwrap_or_default()
    }

    async fn registered(&mut self, user: &str, offered: &PublicKey) -> Option<String> {
        self.keys_of(user).await.into_iter().find(|line| keys::is_same(line, offered))
    }
}

impl Handler for Door {
    type Error = Error;

    /// A client offers its keys only if it is refused here.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        verdict(self.keys_of(user).await.is_empty())
    }

    async fn auth_publickey_offered(&mut self, user: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        verdict(self.registered(user, offer.public_key).await.is_some())
    }

    async fn auth_publickey(&mut self, user: &str, proved: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        let Some(key) = self.registered(user, proved.public_key).await else { return verdict(false) };
        self.claim = Claim::SshKey { name: user.to_lowercase(), key };
        verdict(true)
    }

    /// It asks nothing, since the game asks for the password itself.
    async fn auth_keyboard_interactive(
        &mut self,
        _: &str,
        _: &str,
        _: Option<Response<'_>>,
    ) -> Result<Auth, Error> {
        verdict(true)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some(opening) = self.opening.take() {
            reply.accept().await;
            _ = opening.send((channel, self.claim.clone()));
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        session.channel_success(channel)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }
}
