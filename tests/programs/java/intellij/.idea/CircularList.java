class CircularList { a template does not compile either }
