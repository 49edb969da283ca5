//! A picture of a statement.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use imagesize::ImageType;
use xxhash_rust::xxh3::xxh3_64;

use crate::diagnostic::{Diagnostic, Result, Status, quoted};
use crate::files::read_within;

const MOST_MIB: u64 = 8;
/// Past this, problemtools warns.
const USUAL_KIB: usize = 300;
/// The room on a page, in pixels.
const PAGE_WIDTH: f64 = 640.0;
const PAGE_HEIGHT: f64 = 720.0;

#[derive(Clone, Hash)]
pub struct Picture {
    pub bytes: Vec<u8>,
    /// What stands for it where it cannot be seen.
    pub description: String,
    /// How many hundredths of a line's width it takes.
    pub percent: u32,
    extension: &'static str,
}

impl Picture {
    /// `width` is as in HTML: pixels, centimetres, inches, or a percentage.
    pub fn read(
        folder: &Path,
        address: &str,
        width: Option<&str>,
        description: String,
    ) -> Result<Self> {
        let refusal =
            |reason: &str| Diagnostic::usage(format!("the picture {} {reason}", quoted(address)));
        if address.contains(':') || address.starts_with('/') {
            return Err(refusal("is not in the problem's folder")
                .help("save it there, and give its path from that folder"));
        }
        let path = folder.join(address.replace("%20", " "));
        if !path.is_file() {
            return Err(refusal("is missing").help("give its path from the problem's folder"));
        }
        let bytes = read_within(&path, MOST_MIB << 20)?.ok_or_else(|| {
            refusal(&format!("has more than {MOST_MIB} MiB")).blaming(Status::Limit)
        })?;
        let unsupported = || {
            refusal("is neither a PNG nor a JPEG file")
                .help("convert it to PNG, which both LaTeX and browsers show")
        };
        let kind = imagesize::image_type(&bytes).map_err(|_| unsupported())?;
        let size = imagesize::blob_size(&bytes).map_err(|_| unsupported())?;
        let wanted = match width {
            Some(width) => pixels(width)
                .ok_or_else(|| refusal("has a width that is not in px, cm, in or %"))?,
            None => size.width as f64,
        };
        let fitting = PAGE_HEIGHT * size.width as f64 / size.height as f64;
        let percent = (100.0 * wanted.min(fitting) / PAGE_WIDTH).ceil().clamp(1.0, 100.0) as u32;
        let extension = if kind == ImageType::Png { "png" } else { "jpg" };
        Ok(Self { bytes, description, percent, extension })
    }

    pub fn size_warning(&self, address: &str) -> Option<Diagnostic> {
        let kib = self.bytes.len() >> 10;
        (kib > USUAL_KIB).then(|| {
            Diagnostic::warning(format!("the picture {} has {kib} KiB", quoted(address)))
                .help(format!("`verifyproblem` warns of more than {USUAL_KIB} KiB"))
        })
    }

    /// A name that both LaTeX and the package format take, whatever the file was called.
    pub fn file_name(&self) -> String {
        format!("picture-{:016x}.{}", xxh3_64(&self.bytes), self.extension)
    }

    pub fn data_uri(&self) -> String {
        let subtype = self.extension.replace("jpg", "jpeg");
        format!("data:image/{subtype};base64,{}", STANDARD.encode(&self.bytes))
    }
}

fn pixels(width: &str) -> Option<f64> {
    const INCH: f64 = 96.0;
    let units =
        [("%", PAGE_WIDTH / 100.0), ("in", INCH), ("cm", INCH / 2.54), ("px", 1.0), ("", 1.0)];
    let measured =
        |(unit, size): (&str, f64)| Some(width.strip_suffix(unit)?.parse::<f64>().ok()? * size);
    units.into_iter().find_map(measured).filter(|pixels| (0.0..f64::INFINITY).contains(pixels))
}
