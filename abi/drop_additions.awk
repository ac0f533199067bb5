# awk -f drop_additions.awk OLD.abi NEW.abi
# Prints NEW.abi without new enumerators, and without the fields past the old end of a struct that starts with struct_size.
# A field put in the old padding stays, since struct_size would not tell the library whether the caller has it.
# abidiff's own suppression for appended fields would hide every other change to the same struct.

BEGIN { FS = "'" }

/<class-decl / { type = $2; size = $4 }

NR == FNR {
    if (/<data-member /) offset = $4
    if (/<var-decl name='struct_size'/ && offset == 0) old_size[type] = size
    if (/<enumerator /) old_enumerator[$2] = 1
    next
}

/<class-decl / && (type in old_size) && size > old_size[type] {
    sub(/size-in-bits='[0-9]+'/, "size-in-bits='" old_size[type] "'")
}
/<data-member / && (type in old_size) && $4 >= old_size[type] { appended = 1 }
/<enumerator / && !($2 in old_enumerator) { next }
!appended { print }
/<\/data-member>/ { appended = 0 }
/<\/class-decl>/ { type = "" }
