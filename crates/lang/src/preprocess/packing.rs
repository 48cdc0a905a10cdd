//! `#pragma pack`. The parser learns of it from a word that is put after each `struct`.

use super::Preprocessor;
use crate::Loc;
use crate::fault::{Result, unsupported};
use crate::lex::{Token, TokenKind};

/// The start of that word, which ends in the number of bytes.
pub(crate) const PACKING: &str = "__packed_to_";

#[derive(Default)]
pub(super) struct Packing<'a> {
    word: Option<&'a str>,
    pushed: Vec<Option<&'a str>>,
}

impl<'a> Preprocessor<'a, '_, '_> {
    /// `words` are those after `pack`.
    pub(super) fn pack(&mut self, words: &[Token<'a>], loc: Loc) -> Result<()> {
        let packing = &mut self.packing;
        if words.len() == 2 {
            packing.word = None;
        }
        for word in words.iter().filter(|word| word.kind != TokenKind::Punct) {
            match word.text {
                "push" => packing.pushed.push(packing.word),
                "pop" => packing.word = packing.pushed.pop().flatten(),
                bytes @ ("1" | "2" | "4" | "8" | "16") => {
                    packing.word = Some(self.arena.alloc_str(&[PACKING, bytes].concat()))
                }
                _ => return Err(unsupported(loc, "this form of `#pragma pack`")),
            }
        }
        Ok(())
    }

    /// Follows a token that has just been read with the word, if it starts a packed type.
    pub(super) fn note_packing(&mut self, token: Token<'a>) {
        let Some(text) = self.packing.word else { return };
        let after_name = self.unread.iter().nth_back(1).map(|token| token.text);
        if matches!((token.text, after_name), ("struct" | "union", _) | ("class", Some("{" | ":")))
        {
            self.unread.push(Token { text, starts_line: false, ..token });
        }
    }
}
