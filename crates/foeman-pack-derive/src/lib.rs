//! `#[derive(Pack)]`. See `foeman-pack`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, Data, DataEnum, DeriveInput, Error, Fields, Ident, Member, Result};

/// Implements `foeman_pack::Pack` for a struct or an enum without type parameters.
#[proc_macro_derive(Pack, attributes(pack))]
pub fn derive_pack(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let code = syn::parse(input).and_then(|input| implement(&input));
    code.unwrap_or_else(Error::into_compile_error).into()
}

/// The parts of an implementation.
struct Code {
    layout: TokenStream,
    /// Match arms on `self`.
    pack: TokenStream,
    unpack: TokenStream,
    outline: TokenStream,
}

fn implement(input: &DeriveInput) -> Result<TokenStream> {
    let (name, grows) = (&input.ident, flag(&input.attrs, &["growing"])?.is_some());
    let Code { layout, pack, unpack, outline } = match &input.data {
        Data::Struct(data) => for_fields(&quote!(Self), &data.fields, &quote!(), grows)?,
        Data::Enum(data) => for_variants(name, data, grows)?,
        Data::Union(_) => return Err(Error::new_spanned(name, "a union cannot be packed")),
    };
    Ok(quote! {
        #[automatically_derived]
        impl ::foeman_pack::Pack for #name {
            const LAYOUT: u64 = #layout;

            fn pack(&self, out: &mut ::foeman_pack::Writer) {
                match self { #pack }
            }

            fn unpack(input: &mut ::foeman_pack::Reader<'_>) -> ::foeman_pack::Unpacked<Self> {
                Ok(#unpack)
            }

            // Only tests call it, and this way no code is made for it until one does.
            #[inline]
            fn outline(path: &str, lines: &mut Vec<String>) {
                #outline
            }
        }
    })
}

fn for_variants(name: &Ident, data: &DataEnum, grows: bool) -> Result<Code> {
    let (mut layouts, mut packs, mut unpacks, mut tags) = (vec![], vec![], vec![], vec![]);
    let mut outlines = Vec::new();
    for variant in &data.variants {
        let (ident, tag) = (&variant.ident, tag_of(&variant.ident));
        if tags.contains(&tag) {
            return Err(Error::new_spanned(ident, "an earlier variant has this tag: rename it"));
        }
        let Code { layout, pack, unpack, outline } =
            for_fields(&quote!(Self::#ident), &variant.fields, &quote!(out.tag(#tag);), grows)?;
        tags.push(tag);
        layouts.push(layout);
        packs.push(pack);
        unpacks.push(unpack);
        let variant = format!("::{ident}");
        outlines.push(quote!({
            let path = &[path, #variant].concat();
            #outline
        }));
    }
    let name = name.to_string();
    Ok(Code {
        layout: quote!(::foeman_pack::layout("", &[#(#tags as u64, #layouts),*])),
        pack: quote!(#(#packs)*),
        unpack: quote! {
            match input.tag()? {
                #(#tags => #unpacks,)*
                _ => return Err(::foeman_pack::Damage::Unknown(#name)),
            }
        },
        outline: quote!(#(#outlines)*),
    })
}

fn for_fields(path: &TokenStream, fields: &Fields, tag: &TokenStream, grows: bool) -> Result<Code> {
    let (mut names, mut members, mut types, mut skipped) = (String::new(), vec![], vec![], vec![]);
    let mut codecs = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let flag = flag(&field.attrs, &["skip", "unbounded"])?;
        if flag == Some("skip") {
            skipped.push(member);
        } else {
            codecs.push(match flag {
                Some(_) => quote!(::foeman_pack::unbounded),
                None => quote!(::foeman_pack::Pack),
            });
            names += &format!("{} ", quote!(#member));
            members.push(member);
            types.push(&field.ty);
        }
    }
    let count = members.len();
    let held: Vec<Ident> = (0..count).map(|index| format_ident!("field{index}")).collect();
    let values = codecs.iter().enumerate().map(|(index, codec)| match grows {
        true => quote!(if #index < stored { #codec::unpack(input)? } else { Default::default() }),
        false => quote!(#codec::unpack(input)?),
    });
    let write_count = grows.then(|| quote!(out.whole(#count as u64);));
    let read_count = grows.then(|| quote!(let stored = input.fields(#count)?;));
    let size = if grows { " grows".to_owned() } else { format!(" has {count} fields") };
    let places = members.iter().enumerate().map(|(index, member)| match member {
        Member::Named(name) => format!(".{index}:{name}"),
        Member::Unnamed(_) => format!(".{index}"),
    });
    Ok(Code {
        outline: quote! {
            lines.push([path, #size].concat());
            #(<#types as ::foeman_pack::Pack>::outline(&[path, #places].concat(), lines);)*
        },
        layout: quote!(::foeman_pack::layout(#names, &[#(<#types as ::foeman_pack::Pack>::LAYOUT),*])),
        pack: quote! {
            #path { #(#members: #held,)* .. } => {
                #tag
                #write_count
                #(#codecs::pack(#held, out);)*
            }
        },
        unpack: quote!({
            #read_count
            #path { #(#members: #values,)* #(#skipped: Default::default(),)* }
        }),
    })
}

/// FNV-1a of the name, folded to 16 bits. Stored files hold these, so it can never change.
fn tag_of(name: &Ident) -> u16 {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = name.to_string().bytes().fold(0x811c_9dc5, mix);
    (hash ^ hash >> 16) as u16
}

/// The flag of a `#[pack(FLAG)]`, which must be one of these.
fn flag(attributes: &[Attribute], known: &[&'static str]) -> Result<Option<&'static str>> {
    let Some(attribute) = attributes.iter().find(|it| it.path().is_ident("pack")) else {
        return Ok(None);
    };
    let given: Ident = attribute.parse_args()?;
    let flag = known.iter().find(|flag| given == flag);
    flag.map(|flag| Some(*flag))
        .ok_or_else(|| Error::new_spanned(given, format!("expected one of {known:?}")))
}
