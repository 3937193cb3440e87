/** This is the driver that a student would have to write to check the list with a COMMAND. */
class ListDriver {
    public static void main(String[] args) {
        CircularList<Integer> list = new CircularList<>();
        java.util.Scanner words = new java.util.Scanner(System.in);
        int number = 0;
        for (String word = words.next(); !word.equals("end"); word = words.next()) {
            if (word.equals("add")) {
                list.add(number++);
            } else if (word.equals("next")) {
                list.next();
            } else if (word.equals("current")) {
                System.out.println("Current: " + list.current());
            } else {
                System.out.println("Remove: " + list.remove());
            }
            System.out.println(list);
        }
    }
}
