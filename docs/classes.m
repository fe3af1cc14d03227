#import <Foundation/Foundation.h>

@interface Person : NSObject
@property BOOL active;
@property NSString *name;
@property int age;
@end

@implementation Person
@end
