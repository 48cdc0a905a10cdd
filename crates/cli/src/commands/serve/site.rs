//! The files to serve.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::failure::Failure;

pub(super) const FRONT_PAGE: &str = "index.html";

/// Empty unless `cargo xtask dist` has filled the folder.
static CARRIED: Dir = include_dir!("$CARGO_MANIFEST_DIR/site");

const HOW_TO_MAKE_ONE: &str = "Run `cargo xtask build` in whichthread's source and then \
    `whichthread serve dist`, or unpack a release's site archive and name its folder.";

pub(super) enum Site {
    Carried,
    Folder(PathBuf),
}

impl Site {
    pub(super) fn carried() -> Result<Self, Failure> {
        if !CARRIED.contains(FRONT_PAGE) {
            let message = format!("this build does not carry the lesson.\n{HOW_TO_MAKE_ONE}");
            return Err(Failure::usage(message));
        }
        Ok(Self::Carried)
    }

    pub(super) fn in_folder(folder: &Path) -> Result<Self, Failure> {
        let page = fs::read_to_string(folder.join(FRONT_PAGE));
        let cause = match page {
            Err(error) => format!("its {FRONT_PAGE} cannot be read: {error}"),
            Ok(page) if page.contains("<link data-trunk") => "it is the site's source".to_owned(),
            Ok(_) => return Ok(Self::Folder(folder.to_owned())),
        };
        let folder = folder.display();
        Err(Failure::usage(format!("{folder} is not a built site: {cause}.\n{HOW_TO_MAKE_ONE}")))
    }

    /// The file at a relative path with forward slashes. Hidden files are not served, and neither
    /// is anything that `..`, a root or a Windows drive would reach.
    pub(super) fn file(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        let is_plain =
            |name: &str| !name.is_empty() && !name.starts_with('.') && !name.contains(['\\', ':']);
        if !path.split('/').all(is_plain) {
            return None;
        }
        match self {
            Self::Carried => Some(CARRIED.get_file(path)?.contents().into()),
            Self::Folder(folder) => Some(fs::read(folder.join(path)).ok()?.into()),
        }
    }
}
