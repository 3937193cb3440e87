class CircularList { this old copy does not compile }
