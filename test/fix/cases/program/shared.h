struct mended { char a; long l; char b; }; // proven
struct ported { char a; long l; char b; }; // unproven: in-omitted-file
struct mirrored { char a; long l; char b; }; // unproven: in-other-language
struct tabulated { char a; long l; char b; }; // refused: initializer-not-ours generated
struct pinned { char a; long l; char b; }; // unproven: in-omitted-file
