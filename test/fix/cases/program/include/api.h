struct offered { char a; long l; char b; }; // unproven: include-folder
