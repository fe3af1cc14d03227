struct options { char a; long l; char b; }; // unproven: no-main
