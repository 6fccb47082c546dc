//! An accessor's numbers, whatever their type, and whether or not they are sparse.

use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;

use super::MOST_VERTICES;
use super::file::File;

/// What stands for 1 in a normalised number of that type.
pub fn largest(kind: DataType) -> f64 {
    match kind {
        DataType::I8 => i8::MAX.into(),
        DataType::U8 => u8::MAX.into(),
        DataType::I16 => i16::MAX.into(),
        DataType::U16 => u16::MAX.into(),
        DataType::U32 => u32::MAX.into(),
        DataType::F32 => 1.0,
    }
}

fn number(kind: DataType, bytes: &[u8]) -> Option<f64> {
    Some(match kind {
        DataType::I8 => i8::from_le_bytes(*bytes.first_chunk()?).into(),
        DataType::U8 => u8::from_le_bytes(*bytes.first_chunk()?).into(),
        DataType::I16 => i16::from_le_bytes(*bytes.first_chunk()?).into(),
        DataType::U16 => u16::from_le_bytes(*bytes.first_chunk()?).into(),
        DataType::U32 => u32::from_le_bytes(*bytes.first_chunk()?).into(),
        DataType::F32 => f32::from_le_bytes(*bytes.first_chunk()?).into(),
    })
}

impl File {
    /// Each item, with what it lacks of `N` numbers taken from `blank`. Nothing if it is cut off or too long.
    pub fn items<const N: usize>(&self, accessor: &Accessor, blank: [f32; N]) -> Option<Vec<[f32; N]>> {
        let (kind, width) = (accessor.data_type(), accessor.dimensions().multiplicity());
        let scale = if accessor.normalized() { largest(kind) } else { 1.0 };
        let item = |bytes: &[u8], at: usize| {
            let mut item = blank;
            for (index, own) in item.iter_mut().enumerate().take(width) {
                *own = (number(kind, bytes.get(at..)?.get(index * kind.size()..)?)? / scale) as f32;
            }
            Some(item)
        };
        let count = Some(accessor.count()).filter(|&count| count <= 3 * MOST_VERTICES)?;
        self.items_read.set(Some(self.items_read.get() + count).filter(|&all| all <= 12 * MOST_VERTICES)?);
        let mut items = match accessor.view() {
            Some(view) => {
                let (bytes, stride) =
                    (self.bytes_of(&view)?.get(accessor.offset()..)?, view.stride().unwrap_or(accessor.size()));
                (0..count).map(|index| item(bytes, index * stride)).collect::<Option<_>>()?
            }
            None => vec![[0.0; N]; count],
        };
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            let index_kind = match indices.index_type() {
                IndexType::U8 => DataType::U8,
                IndexType::U16 => DataType::U16,
                IndexType::U32 => DataType::U32,
            };
            let places = self.bytes_of(&indices.view())?.get(indices.offset()..)?;
            let bytes = self.bytes_of(&values.view())?.get(values.offset()..)?;
            for entry in 0..sparse.count() {
                let place = number(index_kind, places.get(entry * index_kind.size()..)?)?;
                *items.get_mut(place as usize)? = item(bytes, entry * accessor.size())?;
            }
        }
        Some(items)
    }
}
